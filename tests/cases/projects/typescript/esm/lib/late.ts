export default (): string => 'late';
