import { configureStore, createAsyncThunk, createSlice } from '@reduxjs/toolkit';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider, useDispatch, useSelector } from 'react-redux';

const load = createAsyncThunk('user/load', () => new Promise<string>((resolve) => setTimeout(resolve, 80, 'ann')));
const user = createSlice({
  name: 'user',
  initialState: { name: 'nobody' },
  reducers: {},
  extraReducers: (on) => on.addCase(load.pending, (it) => void (it.name = '...')).addCase(load.fulfilled, (it, { payload }) => void (it.name = payload)),
});
const store = configureStore({ reducer: user.reducer });
function User() {
  const [name, dispatch] = [useSelector((it: any) => it.name), useDispatch<typeof store.dispatch>()];
  console.log(`LOG render ${name}`);
  useEffect(() => void dispatch(load()).unwrap().then(() => console.log('LOG unwrapped')), []);
  return name;
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<Provider store={store}><User /></Provider>);
